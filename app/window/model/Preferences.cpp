#include "app/window/model/Preferences.h"

#include "inspector/model/UserFolders.h"
#include "inspector/model/text/Strings.h"
#include "recordings/system/System.h"

namespace walkerscope::ui {

Path Preferences::usualFile()
{
    return ownFolder(QStandardPaths::GenericConfigLocation, "XDG_CONFIG_HOME") / "walkerscope.ini";
}

Preferences::Preferences(const Path& file)
    : m_settings(file.empty() ? nullptr : std::make_unique<QSettings>(qs(file.string()), QSettings::IniFormat))
{
}

bool Preferences::beginStart()
{
    const int earlier = load("starting").toInt();
    const bool hasDied = earlier > 0 && os::hasEnded(earlier);
    for (const char* key : {"window", "layouts/files"}) {
        if (hasDied)
            m_settings->remove(key);
    }
    store("starting", os::processId());
    return hasDied;
}

void Preferences::finishStart()
{
    if (load("starting").toInt() == os::processId())
        store("starting", QStringList());
}

const Theme& Preferences::theme() const
{
    return load("theme").toString() == Theme::light().name ? Theme::light() : Theme::dark();
}

std::vector<Preferences::RunSummary> Preferences::summaries() const
{
    std::vector<RunSummary> all;
    for (const QVariant& item : load("summaries").toList()) {
        const QStringList parts = item.toStringList();
        all.push_back({parts.value(0), parts.value(1), parts.value(2), parts.value(3, "-1").toInt(),
                       QDateTime::fromString(parts.value(4), Qt::ISODateWithMs)});
    }
    return all;
}

void Preferences::keepSummary(const RunSummary& summary)
{
    std::vector<RunSummary> all = summaries();
    std::erase_if(all, [&summary](const RunSummary& kept) { return kept.file == summary.file; });
    all.insert(all.begin(), summary);
    QVariantList items;
    for (const auto& [file, name, contents, findings, time] : all)
        items.append(
            QStringList{file, name, contents, QString::number(findings), time.toUTC().toString(Qt::ISODateWithMs)});
    store("summaries", items.mid(0, 2 * qsizetype{mostRecent}));
}

std::vector<Preferences::Layout> Preferences::layouts(Shelf shelf) const
{
    std::vector<Layout> all;
    for (const QVariant& item : load(shelf == Shelf::Files ? "layouts/files" : "layouts/named").toList()) {
        const QVariantList parts = item.toList();
        all.push_back({parts.value(0).toString(), parts.value(1).toByteArray(), parts.value(2).toByteArray()});
    }
    return all;
}

void Preferences::keepLayout(Shelf shelf, const Layout& layout)
{
    constexpr qsizetype mostFiles = 50;
    std::vector<Layout> all = layouts(shelf);
    std::erase_if(all, [&layout](const Layout& kept) { return kept.name == layout.name; });
    if (!layout.view.isEmpty())
        all.insert(all.begin(), layout);
    QVariantList items;
    for (const auto& [name, view, docks] : all)
        items.append(QVariant(QVariantList{name, view, docks}));
    if (shelf == Shelf::Files)
        store("layouts/files", items.mid(0, mostFiles));
    else
        store("layouts/named", items);
}

void Preferences::store(const char* key, const QVariant& value)
{
    if (!m_settings)
        return;
    m_settings->setValue("version", std::max(formatVersion, load("version").toInt()));
    // Qt would write an empty list as "@Invalid()".
    if (value.typeId() == QMetaType::QStringList && value.toStringList().isEmpty())
        m_settings->remove(key);
    else
        m_settings->setValue(key, value);
    m_settings->sync();
}

void Preferences::prepend(const char* key, const Path& file)
{
    std::error_code ignored;
    prepend(key, qs(absolute(file, ignored).lexically_normal().string()));
}

void Preferences::prepend(const char* key, const QString& entry)
{
    QStringList entries = load(key).toStringList();
    entries.removeAll(entry);
    entries.prepend(entry);
    store(key, entries.mid(0, mostRecent));
}

} // namespace walkerscope::ui
