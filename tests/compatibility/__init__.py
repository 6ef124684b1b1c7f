"""Programs and files of users of the releases c6aa223 and 51f10a8, which later ones must accept.

The programs use only what the manual shows, and take the upgrade steps of CHANGELOG.md. The
releases themselves wrote the keys, journals and records in fixtures/, so never change those.
"""
