//! Labyrinth and board files, as people save them.
