"""The matches after a draft and their statistics, as Discord shows them."""
