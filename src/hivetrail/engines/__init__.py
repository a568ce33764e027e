"""The two engines, behind one small interface."""
