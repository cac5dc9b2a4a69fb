"""What screens are built from: menus, buttons, tiles, dialogs and key caps."""
