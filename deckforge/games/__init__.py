"""The rule sets as pure state machines; the match, bots and simulation."""
