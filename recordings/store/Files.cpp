#include "recordings/store/Files.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace walkerscope {
namespace {

[[noreturn]] void fail(const char* verb, const Path& path, int code = errno)
{
    throw Error(fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(code)));
}

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    int number() const { return m_number; }
    bool close() { return m_number < 0 || ::close(std::exchange(m_number, -1)) == 0; }

private:
    int m_number;
};

int openToRead(const Path& path)
{
    std::error_code ignored;
    if (is_directory(path, ignored))
        throw Error(fmt::format("{} is a folder, not a file", path.string()));
    const int number = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (number < 0)
        fail("open", path);
    return number;
}

class FileStorage : public Storage {
public:
    explicit FileStorage(const Path& path) : m_path(path), m_file(openToRead(path)) {}

    std::uint64_t size() const override
    {
        struct stat facts{};
        if (::fstat(m_file.number(), &facts) != 0)
            fail("read", m_path);
        return facts.st_size;
    }

    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        if (constexpr std::size_t cheap = 1 << 20; length > cheap)
            length = std::min<std::uint64_t>(length, size());
        Bytes bytes(length, '\0');
        std::size_t done = 0;
        while (done < length && offset <= INT64_MAX - length) {
            const ssize_t count = ::pread(m_file.number(), bytes.data() + done, length - done, offset + done);
            if (count == 0)
                break;
            if (count < 0 && errno != EINTR)
                fail("read", m_path);
            done += std::max<ssize_t>(count, 0);
        }
        bytes.resize(done);
        return bytes;
    }

private:
    Path m_path;
    Descriptor m_file;
};

class MemoryStorage : public Storage {
public:
    explicit MemoryStorage(Bytes bytes) : m_bytes(std::move(bytes)) {}

    std::uint64_t size() const override { return m_bytes.size(); }
    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        return offset < m_bytes.size() ? m_bytes.substr(offset, length) : Bytes();
    }

private:
    Bytes m_bytes;
};

class FileSink : public Sink {
public:
    /// Takes the descriptor. `name` is for messages.
    FileSink(int descriptor, Path name) : m_name(std::move(name)), m_file(descriptor)
    {
        if (descriptor < 0)
            fail("write", m_name);
    }

    void append(ByteView bytes) override
    {
        while (!bytes.empty()) {
            const ssize_t count = ::write(m_file.number(), bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR)
                fail("write", m_name);
            bytes.remove_prefix(std::max<ssize_t>(count, 0));
        }
    }

    void close() override
    {
        if (!m_file.close())
            fail("write", m_name);
    }

protected:
    const Path& name() const { return m_name; }
    int descriptor() const { return m_file.number(); }

private:
    Path m_name;
    Descriptor m_file;
};

constexpr std::string_view partPrefix = ".walkerscope-";

Path folderOf(const Path& path)
{
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

/// A part file is named .walkerscope-PID-ANYTHING.part. Its lock tells of a writer on another computer.
void removeAbandonedParts(const Path& folder)
{
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (!name.starts_with(partPrefix) || !name.ends_with(".part"))
            continue;
        const auto writer = parseNumber<pid_t>(split(name, '-').at(1));
        if (writer > 0 && ::kill(*writer, 0) != 0 && errno == ESRCH && !isBeingWritten(at->path()))
            ::unlink(at->path().c_str());
    }
}

/// A file without a name, which vanishes with the process however that ends; -1 where there is no such thing.
int openNameless([[maybe_unused]] const Path& folder)
{
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0)
        return ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

class WholeFileSink : public FileSink {
public:
    /// Takes `nameless`, from openNameless(). Without one it writes to `part` from the start.
    WholeFileSink(int nameless, Path part, const Path& path)
        : FileSink(nameless >= 0 ? nameless
                                 : ::open(part.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666),
                   path),
          m_part(std::move(part)), m_nameless(nameless >= 0)
    {
        ::flock(descriptor(), LOCK_EX | LOCK_NB);
    }
    ~WholeFileSink() override { ::unlink(m_part.c_str()); }

    void close() override
    {
        if (::fsync(descriptor()) != 0)
            fail("write", name());
        if (m_nameless) {
            // A link cannot replace a file, so this too goes by way of the part's name.
            ::unlink(m_part.c_str());
            const std::string self = fmt::format("/proc/self/fd/{}", descriptor());
            if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, m_part.c_str(), AT_SYMLINK_FOLLOW) != 0)
                fail("write", name());
        }
        // A child that another thread has just forked would keep the lock for a moment.
        ::flock(descriptor(), LOCK_UN);
        FileSink::close();
        if (::rename(m_part.c_str(), name().c_str()) != 0)
            fail("write", name());
    }

private:
    Path m_part;
    bool m_nameless;
};

class MemorySink : public Sink {
public:
    explicit MemorySink(Bytes& bytes) : m_bytes(bytes) {}
    void append(ByteView bytes) override { m_bytes += bytes; }
    void close() override {}

private:
    Bytes& m_bytes;
};

} // namespace

std::shared_ptr<const Storage> openFile(const Path& path)
{
    return std::make_shared<FileStorage>(path);
}

std::shared_ptr<const Storage> storageOf(Bytes bytes)
{
    return std::make_shared<MemoryStorage>(std::move(bytes));
}

std::unique_ptr<Sink> createFile(const Path& path)
{
    std::error_code ignored;
    requireWritable(path);
    removeAbandonedParts(folderOf(path));
    // A new file, so that a window which has the old one open keeps what it had.
    if (is_regular_file(symlink_status(path, ignored)))
        ::unlink(path.c_str());
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        ::flock(descriptor, LOCK_EX | LOCK_NB);
    return std::make_unique<FileSink>(descriptor, path);
}

std::unique_ptr<Sink> createFileWhole(const Path& path)
{
    // A device, a pipe or a link must not be renamed over.
    std::error_code ignored;
    if (const auto status = symlink_status(path, ignored); exists(status) && !is_regular_file(status))
        return createFile(path);
    requireWritable(path);
    const Path folder = folderOf(path);
    removeAbandonedParts(folder);
    static std::atomic<unsigned> count;
    return std::make_unique<WholeFileSink>(openNameless(folder),
                                           folder / fmt::format("{}{}-{}.part", partPrefix, ::getpid(), ++count), path);
}

std::unique_ptr<Sink> sinkInto(Bytes& bytes)
{
    return std::make_unique<MemorySink>(bytes);
}

std::unique_ptr<Sink> standardOutput()
{
    return std::make_unique<FileSink>(::dup(STDOUT_FILENO), "standard output");
}

Bytes readFile(const Path& path, std::size_t limit)
{
    const Descriptor file(openToRead(path));
    Bytes bytes;
    std::array<char, 65536> buffer{};
    while (const ssize_t count = ::read(file.number(), buffer.data(), buffer.size())) {
        if (count < 0 && errno != EINTR)
            fail("read", path);
        bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
        if (bytes.size() > limit)
            throw Error(fmt::format("{} is over the limit of {} MiB", path.string(), limit >> 20));
    }
    return bytes;
}

void writeFileWhole(const Path& path, ByteView bytes)
{
    const auto sink = createFileWhole(path);
    sink->append(bytes);
    sink->close();
}

bool isBeingWritten(const Path& path)
{
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    return file.number() >= 0 && ::flock(file.number(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void requireDifferent(const Path& output, const Path& input)
{
    std::error_code ignored;
    if (equivalent(output, input, ignored))
        throw Error(fmt::format("the output {} would replace the input; choose another name", output.string()));
}

void requireWritable(const Path& path)
{
    std::error_code ignored;
    if (path.empty())
        throw Error("the output needs a name");
    if (is_directory(path, ignored))
        fail("write", path, EISDIR);
    if (::access((exists(path, ignored) ? path : folderOf(path)).c_str(), W_OK) != 0)
        fail("write", path);
    if (is_regular_file(path, ignored) && isBeingWritten(path))
        throw Error(fmt::format("cannot write {}: it is still being recorded", path.string()));
}

} // namespace walkerscope
