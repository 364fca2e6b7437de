"""The proxy in front of evcxr, which makes a check judge the code that marking would."""
