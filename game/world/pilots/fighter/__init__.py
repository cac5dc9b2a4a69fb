"""The pilots that fight. They see only what a player could, and move only the controls."""
