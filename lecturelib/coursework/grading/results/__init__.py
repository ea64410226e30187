"""What is written for the teacher, for the students and for Moodle."""
