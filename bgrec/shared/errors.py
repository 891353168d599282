class Refused(Exception):
    """Input that we will not take. The message is for the person who gave it: the cause, and the fix."""
