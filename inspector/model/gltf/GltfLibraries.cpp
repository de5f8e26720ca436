// Compiles the header-only libraries that read glTF files and their images.

// tinygltf uses this for its writer, even when it is told to use no files.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#include <stb/stb_image.h>
