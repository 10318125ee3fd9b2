// Identifies the embedder that ships with the package.

/** The SHA-256 of its TFLite file. The default calibration holds for this embedder alone. */
export const BUILT_IN_EMBEDDER = 'd8ba40c0127fb8ca9917e8fddc79bbbda063657bc92a496d34da0bc8a760443b';
