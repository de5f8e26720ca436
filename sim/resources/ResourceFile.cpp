#include "sim/resources/ResourceFile.h"

#include "protocol/base/Text.h"
#include "sim/resources/Tokens.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::resources {

namespace {

/// A line of values, or what stands before a block's opening brace.
struct Head {
    int line = 0;
    std::vector<std::string> atoms{};
    Reference base{};
    bool appends = false;
    bool opensBlock = false;
};

/// The engine knows each class's properties, and needs no line ends. Without the classes, only they tell.
constexpr const char* crowdedLine = "several properties on one line are not understood; put each on its own line";

/// What kind of block a statement is in. The roots of a file count as entities.
enum class Within { Object, Array, Entities };

class ResourceParser {
public:
    explicit ResourceParser(ResourceFile& file) : m_file(file), m_tokens(file.source) {}

    std::vector<SharedObject> parseRoots()
    {
        std::vector<SharedObject> roots;
        while (skipLineEnds() != Token::End) {
            const Head head = readHead(Within::Entities);
            if (!head.opensBlock || head.atoms.empty())
                throw LineError(head.line, "expected a class and an opening brace");
            addItem(head, roots);
            if (roots.size() > 1 && m_file.kind != ResourceKind::Layer && m_file.kind != ResourceKind::World)
                throw LineError(head.line, "this is a second root; only a layer or a world has several");
        }
        // The Workbench writes empty layers and worlds, and no other empty file.
        if (roots.empty() && m_file.kind != ResourceKind::Layer && m_file.kind != ResourceKind::World)
            throw LineError(1, "the file is empty; expected a class and an opening brace");
        return roots;
    }

private:
    Token::Kind skipLineEnds()
    {
        while (m_tokens.peek().kind == Token::LineEnd)
            m_tokens.take();
        return m_tokens.peek().kind;
    }

    bool skip(Token::Kind kind)
    {
        if (m_tokens.peek().kind != kind)
            return false;
        m_tokens.take();
        return true;
    }

    /// The few properties that are known to have one string, so that a project or a meta may be written on one line.
    static bool isWholeProperty(const Head& head, const Token& last)
    {
        constexpr std::string_view keys[] = {"ID", "GUID", "TITLE", "Name"};
        return head.atoms.size() == 1 && last.kind == Token::String && std::ranges::count(keys, head.atoms[0]) > 0;
    }

    /// The Workbench puts a brace on its head's line, and people may put it below. In an object, a brace below a whole
    /// property opens the list of children instead.
    static bool takesBraceBelow(const Head& head, Within within)
    {
        if (within == Within::Object)
            return head.atoms.size() == 1 || (head.atoms.size() == 3 && !numberOf(head.atoms[1]));
        return head.atoms.empty() || !numberOf(head.atoms[0]) || within == Within::Entities;
    }

    Head readHead(Within within)
    {
        Head head{m_tokens.peek().line};
        if (m_tokens.peek().kind == Token::Close)
            throw LineError(head.line, "this brace closes no block");
        while (m_tokens.peek().isAtom()) {
            Token atom = m_tokens.take();
            const bool ends = isWholeProperty(head, atom) && m_tokens.peek().kind == Token::Word;
            head.atoms.push_back(std::move(atom.text));
            if (ends)
                return head;
        }
        const bool hasBase = skip(Token::Colon);
        if (hasBase && !m_tokens.peek().isAtom())
            throw LineError(head.line, "expected a base after the colon");
        // A word names a sibling. Only the settings of platforms have one, and nothing here needs those.
        if (const Token base = hasBase ? m_tokens.take() : Token(); base.kind == Token::String)
            head.base = Reference::parse(base.text);
        head.appends = skip(Token::Plus);
        if (hasBase || head.appends || takesBraceBelow(head, within))
            skipLineEnds();
        head.opensBlock = skip(Token::Open);
        if ((hasBase || head.appends) && !head.opensBlock)
            throw LineError(head.line, "expected an opening brace");
        if (!head.base.isEmpty())
            m_file.bases.emplace_back(head.base, head.line);
        return head;
    }

    /// Calls `use` for each statement up to the block's closing brace.
    template <typename Use>
    void forEachStatement(const Head& block, Within within, const Use& use)
    {
        while (skipLineEnds() != Token::Close) {
            if (m_tokens.peek().kind == Token::End)
                throw LineError(block.line, "this block has no closing brace");
            use(readHead(within));
        }
        m_tokens.take();
    }

    void enter(const Head& block)
    {
        if (++m_depth > limits::nesting)
            throw LineError(block.line, fmt::format("objects nest deeper than the limit of {}", limits::nesting));
    }

    SharedObject parseObject(const Head& head, std::string className, std::string name)
    {
        enter(head);
        Object object{std::move(className), std::move(name), {&m_file, head.line}};
        if (!head.base.isEmpty())
            object.bases.push_back(head.base);
        forEachStatement(head, Within::Object, [&](Head inner) {
            if (inner.atoms.empty())
                parseChildren(inner, object.children);
            else
                object.properties.push_back(parseProperty(std::move(inner)));
        });
        --m_depth;
        return std::make_shared<const Object>(std::move(object));
    }

    void parseChildren(const Head& block, std::vector<SharedObject>& children)
    {
        forEachStatement(block, Within::Entities, [&](const Head& child) {
            if (!child.opensBlock)
                throw LineError(child.line, "expected a child entity and an opening brace");
            addItem(child, children);
        });
    }

    Property parseProperty(Head head)
    {
        Property property{head.atoms[0], Property::Plain, {&m_file, head.line}};
        if (!head.opensBlock) {
            property.values.assign(std::move_iterator(head.atoms.begin() + 1), std::move_iterator(head.atoms.end()));
            if (property.values.empty())
                throw LineError(head.line, fmt::format("{} has no value", inQuotes(property.name)));
            if (property.values.size() > 1 && !std::ranges::all_of(property.values, [](const std::string& value) {
                    return numberOf(value).has_value();
                }))
                throw LineError(head.line, crowdedLine);
        } else if (head.atoms.size() == 1) {
            property.kind = Property::Array;
            property.appends = head.appends;
            forEachStatement(head, Within::Array, [&](Head item) {
                if (item.opensBlock)
                    addItem(item, property.objects);
                else
                    std::ranges::move(item.atoms, std::back_inserter(property.values));
            });
        } else {
            if (head.atoms.size() > 3 || numberOf(head.atoms[1]))
                throw LineError(head.line, crowdedLine);
            property.kind = Property::Single;
            property.objects.push_back(parseObject(head, head.atoms[1], head.atoms.size() > 2 ? head.atoms[2] : ""));
        }
        return property;
    }

    /// `Class [Name] [: base] {`, or a group of those.
    void addItem(const Head& head, std::vector<SharedObject>& items)
    {
        if (head.atoms.size() > 2)
            throw LineError(head.line, crowdedLine);
        const auto atom = [](const Head& of, std::size_t index) {
            return index < of.atoms.size() ? of.atoms[index] : "";
        };
        if (atom(head, 0) != "$grp") {
            items.push_back(parseObject(head, atom(head, 0), atom(head, 1)));
            return;
        }
        // The class and the base are copied for each member, which a file must not multiply without bound.
        constexpr std::size_t longestGroupHead = 1000;
        if (head.atoms.size() < 2 || head.atoms[1].size() + head.base.path.size() > longestGroupHead)
            throw LineError(head.line,
                            fmt::format("a group needs a class, of at most {} bytes with its base", longestGroupHead));
        forEachStatement(head, Within::Entities, [&](Head member) {
            if (!member.opensBlock || member.atoms.size() > 1)
                throw LineError(member.line, "expected an entity of the group: a name or none, and an opening brace");
            if (member.base.isEmpty())
                member.base = head.base;
            items.push_back(parseObject(member, head.atoms[1], atom(member, 0)));
        });
    }

    ResourceFile& m_file;
    Tokens m_tokens;
    int m_depth = 0;
};

std::unique_ptr<ResourceFile> emptyResource(std::string path)
{
    auto file = std::make_unique<ResourceFile>();
    file->kind = kindOfFile(path).value_or(ResourceKind::Config);
    file->path = std::move(path);
    return file;
}

} // namespace

std::optional<ResourceKind> kindOfFile(std::string_view path)
{
    constexpr std::pair<std::string_view, ResourceKind> extensions[] = {
        {".et", ResourceKind::Prefab},    {".ct", ResourceKind::ComponentPrefab}, {".conf", ResourceKind::Config},
        {".ent", ResourceKind::World},    {".layer", ResourceKind::Layer},        {".gproj", ResourceKind::Project},
        {".et.meta", ResourceKind::Meta}, {".ct.meta", ResourceKind::Meta},       {".conf.meta", ResourceKind::Meta},
        {".ent.meta", ResourceKind::Meta}};
    const std::string lower = asciiLower(path);
    for (const auto& [extension, kind] : extensions) {
        if (lower.ends_with(extension))
            return kind;
    }
    return std::nullopt;
}

std::string Problem::text() const
{
    return fmt::format("{}:{}: {}", location.file->path, location.line, message);
}

std::unique_ptr<ResourceFile> parseResource(std::string path, std::string text)
{
    if (text.size() > limits::fileBytes)
        return unreadableResource(std::move(path),
                                  fmt::format("it is larger than the limit of {} MiB", limits::fileBytes >> 20));
    std::unique_ptr<ResourceFile> file = emptyResource(std::move(path));
    file->source = std::move(text);
    try {
        file->roots = ResourceParser(*file).parseRoots();
    } catch (const LineError& error) {
        file->bases.clear();
        file->error = {{file.get(), error.line}, error.what()};
    }
    return file;
}

std::unique_ptr<ResourceFile> unreadableResource(std::string path, std::string reason)
{
    std::unique_ptr<ResourceFile> file = emptyResource(std::move(path));
    file->error = {{file.get(), 1}, std::move(reason)};
    return file;
}

} // namespace walkerscope::resources
