"""Tables in and out, hashing, and safe writing."""
