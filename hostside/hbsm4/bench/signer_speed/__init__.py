"""The speed of the PC signer: measured into a record, from which its tables are made."""
