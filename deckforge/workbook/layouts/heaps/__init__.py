"""What only a heap needs: guessing its columns, its ways to give a key, and offers to the user."""
