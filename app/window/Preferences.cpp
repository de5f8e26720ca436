#include "app/window/Preferences.h"

#include "inspector/model/Strings.h"

#include <QStandardPaths>

namespace walkerscope::ui {

Path Preferences::usualFile()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString()) / "walkerscope" /
           "walkerscope.ini";
}

Preferences::Preferences(const Path& file)
    : m_settings(file.empty() ? nullptr : std::make_unique<QSettings>(qs(file.string()), QSettings::IniFormat))
{
}

const Theme& Preferences::theme() const
{
    return load("theme").toString() == Theme::light().name ? Theme::light() : Theme::dark();
}

void Preferences::setLayout(const QByteArray& geometry, const QByteArray& docks, const QStringList& folded)
{
    store("window/geometry", geometry);
    store("window/docks", docks);
    store("window/folded", folded);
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
    const QString name = qs(absolute(file, ignored).lexically_normal().string());
    QStringList names = load(key).toStringList();
    names.removeAll(name);
    names.prepend(name);
    store(key, names.mid(0, mostRecent));
}

} // namespace walkerscope::ui
