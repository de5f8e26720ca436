#pragma once

#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

// Neither waits. An Error that `use` throws becomes a notice.

/// `filter` is like "Recordings (*.wrec)".
void chooseFilesToOpen(QWidget* parent, Session& session, const QString& title, const QString& filter,
                       const std::function<void(const std::vector<std::string>&)>& use);
void chooseFolder(QWidget* parent, Session& session, const QString& title, const std::function<void(const Path&)>& use);
/// A name without an ending gets that of `suggestion`.
void chooseFileToSave(QWidget* parent, Session& session, const QString& title, const QString& suggestion,
                      const std::function<void(const Path&)>& use);

} // namespace walkerscope::ui
