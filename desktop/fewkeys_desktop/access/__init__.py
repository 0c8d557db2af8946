"""Working any window without a click: by resting the pointer, or by switches."""
