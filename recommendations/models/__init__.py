from recommendations.models.builds import Build

__all__ = ["Build"]
