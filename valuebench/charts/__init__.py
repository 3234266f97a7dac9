"""Every figure shares these looks, fonts and axes."""
