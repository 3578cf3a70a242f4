"""The rules, one module a subject. The rule page beside them explains the ids that they cite."""
