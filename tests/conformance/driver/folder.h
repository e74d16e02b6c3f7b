// A temporary folder that all ranks share.
#pragma once

// Collective over the world. The folder is made under TMPDIR, or under /tmp.
void create_folder(void);
void remove_folder(void);

// A path in it that is this communicator's alone. The test removes what it puts there.
char* temporary_path(const char* name);
