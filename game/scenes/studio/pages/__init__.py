"""The pages of the studio's panel. Each gives only the rows that apply just now."""
