"""What is played on a world: training, exams and battles."""
