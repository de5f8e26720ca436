#pragma once

#include "inspector/model/Notices.h"
#include "recordings/store/Files.h"

#include <QWidget>

namespace walkerscope::ui {

// File dialogs that do not block. An Error that `use` throws is shown as a notice.

/// `filter` is like "Recordings (*.wrec)".
void chooseFilesToOpen(QWidget* parent, Notices& notices, const QString& title, const QString& filter,
                       const std::function<void(const std::vector<std::string>&)>& use);
void chooseFolder(QWidget* parent, Notices& notices, const QString& title, const std::function<void(const Path&)>& use);
/// A file name without an extension gets the extension of `suggestion`.
void chooseFileToSave(QWidget* parent, Notices& notices, const QString& title, const QString& suggestion,
                      const std::function<void(const Path&)>& use);

} // namespace walkerscope::ui
