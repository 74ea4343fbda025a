// The runtime as one header and one source file. cmake/sdk generates the definitions.
#pragma once

namespace nerve {

// Each list ends with a null.
extern const char* const sdkHeaderPieces[];
extern const char* const sdkSourcePieces[];

} // namespace nerve
