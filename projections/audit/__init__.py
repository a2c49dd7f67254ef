"""What the audit pages show. Every function here takes a `Lens`, and gives only what that seat may see."""
