"""What a rating from 1 to 10 means. Between the two thresholds it is neutral."""

LIKED = 7
DISLIKED = 5
