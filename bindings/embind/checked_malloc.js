// Appended to the glue. Embind copies a string into whatever `malloc` returns, and null would overwrite static data.
{
  const allocate = _malloc;
  _malloc = (size) => allocate(size) || Module.throwOutOfMemory();
}
