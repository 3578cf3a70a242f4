"""The campaign's rules. Each function changes a Campaign, or answers a question about one."""
