from recommendations.models.builds import Build
from recommendations.models.marks import Mark

__all__ = ["Build", "Mark"]
