"""What people keep: who they are, their results and history, exports, and merging with other tables."""
