#pragma once

// Reading and writing files. All failures throw Error.

#include "protocol/base/Path.h"
#include "protocol/codec/Codec.h"

#include <functional>
#include <memory>

namespace walkerscope {

/// Bytes that can be read at any offset, by several threads at once. They may grow.
class Storage {
public:
    virtual ~Storage() = default;
    virtual std::uint64_t size() const = 0;
    /// Reads `length` bytes, or fewer if the end comes first.
    virtual Bytes read(std::uint64_t offset, std::size_t length) const = 0;
};

/// An append-only output. Bytes passed to append() survive a crash of the process.
class Sink {
public:
    virtual ~Sink() = default;
    virtual void append(ByteView bytes) = 0;
    /// Closes the output. Throws for the errors that a disk reports only on closing.
    virtual void close() = 0;
};

std::shared_ptr<const Storage> openFile(const Path& path);
std::shared_ptr<const Storage> storageOf(Bytes bytes);

/// Creates a file. Replaces an existing one, unless another process is still writing it.
std::unique_ptr<Sink> createFile(const Path& path);
/// Writes under a temporary name, and renames on close(). Without close() nothing is left. A file that it replaces
/// keeps its permissions, and a link its target. `finalPath` is called on close(), and may return another name in the
/// same folder.
std::unique_ptr<Sink> createFileWhole(const Path& path, std::function<Path()> finalPath = {});
std::unique_ptr<Sink> sinkInto(Bytes& bytes);
std::unique_ptr<Sink> standardOutput();

/// Reads a whole file or pipe, of up to `limit` bytes.
Bytes readFile(const Path& path, std::size_t limit);
void writeFileWhole(const Path& path, ByteView bytes);

/// Adds a number to a file name. For x.wrec: x.wrec for 1, x-2.wrec for 2, and so on.
Path numberedPath(const Path& path, std::size_t number);
/// Returns the first numberedPath() from `first` on that does not exist, or that `mayReplace` accepts.
Path freePath(const Path& path, std::size_t first = 1, const std::function<bool(const Path&)>& mayReplace = {});
/// Returns the path of the file in which the window keeps a recording's bookmarks.
Path bookmarksPathFor(const Path& recording);

/// Whether a Sink of a running process has the file open.
bool isBeingWritten(const Path& path);
/// Whether two paths lead to one file, whether or not it exists yet.
bool isSameFile(const Path& a, const Path& b);
/// Throws if writing `output` would replace `input`.
void requireDifferent(const Path& output, const Path& input);
/// Throws if the file could not be created. Leaves it untouched.
void requireWritable(const Path& path);

} // namespace walkerscope
