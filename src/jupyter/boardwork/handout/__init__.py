"""The students' version of a course, and bringing a later one into their copy."""
