"""The parts of tools/train_judge.py."""
