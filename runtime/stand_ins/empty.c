/* A stand-in has no code: it only bears one of MPICH's library names, and depends on ours. */
typedef int not_an_empty_translation_unit;
