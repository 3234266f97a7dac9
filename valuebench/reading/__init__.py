"""Reading a choice, a rating or an amount from a reply, in any language."""
