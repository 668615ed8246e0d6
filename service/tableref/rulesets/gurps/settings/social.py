"""Defaults of ours for the rules outside a fight."""

from tableref.core.model import Model


class SocialSettings(Model):
    pass
