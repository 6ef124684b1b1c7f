"""Hash-based signatures on the Cortex-M: measuring, tables and a signer for the PC."""

__version__ = "0.2.0"
