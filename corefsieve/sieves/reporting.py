"""The former home of these names, which are now in `mentions.reporting_factors`."""

from corefsieve.mentions.reporting_factors import TABLE, described

__all__ = ["TABLE", "described"]
