//! What the trained models share: vector kernels, the optimiser and the weights file.
