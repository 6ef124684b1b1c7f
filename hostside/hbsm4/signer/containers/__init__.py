"""Keys and signatures in the forms that other tools write."""
