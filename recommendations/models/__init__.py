from recommendations.models.builds import Build
from recommendations.models.pardons import Pardon
from recommendations.models.thresholds import Threshold

__all__ = ["Build", "Pardon", "Threshold"]
