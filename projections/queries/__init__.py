"""What is legal or due now. Deciders, forms and templates all ask here, so a rule is worked out once."""
