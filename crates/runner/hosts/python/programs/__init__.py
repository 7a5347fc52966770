"""The programs that the referee and a handout's page run. The Python module needs none of them."""
