"""Training: the session, the parts that observe it, exams and demonstrations."""
