"""The battle's rules, one module a subject. The rule page explains the ids that they cite."""
