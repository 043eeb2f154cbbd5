"""The version of this release, which every record names."""

RELEASE = "0.2.0"
