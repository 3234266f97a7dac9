"""Inventories, values, their hierarchy, and the item sets that measure them."""
