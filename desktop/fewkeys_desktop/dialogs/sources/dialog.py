"""The Sources dialog. It is not modal, so that typing goes on while it works."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QUrl
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from fewkeys.app import index_registry
from fewkeys.text.languages import AUTOMATIC
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_desktop.dialogs.sources.details import Details
from fewkeys_desktop.dialogs.sources.index_list import ENGLISH_KEY, IndexList
from fewkeys_desktop.dialogs.sources.status import Status
from fewkeys_desktop.jobs import tasks
from fewkeys_desktop.jobs.queue import IndexJobQueue, find
from fewkeys_desktop.widgets import encoding_choosing, file_choosing, safe_text
from fewkeys_desktop.widgets.buttons import DialogButton
from fewkeys_desktop.widgets.fitted_dialog import FittedDialog

_PURPOSE = (
    "Give Fewkeys your letters, notes or reports, and it suggests the words that you use. "
    "Each set of files is a collection, and stays on this computer."
)


class SourcesDialog(FittedDialog):
    def __init__(self, jobs: IndexJobQueue, parent: QWidget | None = None) -> None:
        super().__init__("Sources", 104, 37, parent)
        self.setAcceptDrops(True)
        self.jobs = jobs
        self.indexes = IndexList()
        self.new = DialogButton("Ne&w collection", "Start an empty collection")
        self.delete = DialogButton("&Delete collection", "Delete the selected one. Your files stay")
        self.delete.setProperty("destructive", True)
        self.details = Details()
        self.status = Status()
        self._lay_out()
        self._connect()

    def add_paths(self, paths: Sequence[str | Path], *, to_selected: bool = False) -> None:
        """Files go into the selected index, or a new one if that takes none.

        Each folder has an index of its own, unless it is meant for the selected one.
        """
        self.show()
        self._refresh()  # another window may have deleted the selected one
        resolved = list(dict.fromkeys(Path(path).resolve() for path in paths))
        joins = to_selected and self.details.takes_text
        folders = [] if joins else [path for path in resolved if path.is_dir()]
        models = [path for path in resolved if not path.is_dir() and tasks.is_model(path)]
        apart = {*folders, *models}
        texts = [path for path in resolved if path not in apart]
        if texts and self.details.takes_text:
            self.jobs.add(self.indexes.key, texts, is_new=False)
        elif texts and (key := self._create(_title(texts[0]))):
            self.jobs.add(key, texts, is_new=True)
        for folder in folders:
            self._collect(folder)
        for model in models:
            if key := self._create(_title(model)):
                self.jobs.adopt(key, model)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._show_selected()  # files may have been edited meanwhile
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        file_choosing.accept_paths(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := file_choosing.accept_paths(event):
            self.add_paths(paths, to_selected=self._select_at(event.position().toPoint()))

    def _select_at(self, point: QPoint) -> bool:
        """Whether the point is on an index's row, which it selects, or on its files."""
        under, rows = self.childAt(point), self.indexes.viewport()
        if under is rows and (item := self.indexes.itemAt(rows.mapFrom(self, point))):
            self.indexes.setCurrentItem(item)
            return True
        return under is not None and self.details.files.isAncestorOf(under)

    def _collect(self, folder: Path) -> None:
        """Start a folder's own index, or update the one that it started."""
        watched = (str(folder),)
        if own := [label for label in index_registry.labels() if label.watched[:1] == watched]:
            self.indexes.select(own[-1].key)
            self.jobs.add(own[-1].key, [folder], is_new=False)
        elif key := self._create(_title(folder)):
            self.jobs.relabel(key, watched=watched)  # now, as it may be dropped again meanwhile
            self.jobs.add(key, [folder], is_new=True)

    def _lay_out(self) -> None:
        heading = safe_text.label("Collect&ions:", wrap=False)
        heading.setBuddy(self.indexes)
        self.body.addWidget(safe_text.label(_PURPOSE))
        halves, left = QHBoxLayout(), QVBoxLayout()
        self.body.addLayout(halves, 1)
        halves.addLayout(left, 1)
        for widget in heading, self.indexes, self.new, self.delete:
            left.addWidget(widget)
        halves.addSpacing(self.body.spacing())
        halves.addWidget(self.details, 3)
        self.foot.addWidget(self.status)
        self.indexes.setFocus()

    def _connect(self) -> None:
        jobs, details = self.jobs, self.details
        jobs.updated.connect(self._refresh)
        jobs.progressed.connect(self.status.show_progress)
        jobs.tabulated.connect(self.status.offer_tables)
        self.status.close_button.clicked.connect(self.reject)
        jobs.told.connect(self._tell)
        self.status.cancel.clicked.connect(jobs.cancel)
        self.indexes.currentRowChanged.connect(self._show_selected)
        self.indexes.switched.connect(self._switch)
        self.new.clicked.connect(self._new)
        self.delete.clicked.connect(self._delete)
        details.name.textEdited.connect(self._rename)
        details.language.activated.connect(self._choose_language)
        details.add_files.clicked.connect(
            lambda: self.add_paths(file_choosing.files(self, "Add files"))
        )
        details.add_folder.clicked.connect(
            lambda: self.add_paths(file_choosing.folder(self), to_selected=True)
        )
        details.remove.clicked.connect(self._remove)
        details.read_as.clicked.connect(self._read_as)
        details.rebuild.clicked.connect(self._rebuild)
        details.report.clicked.connect(self._report)
        details.evaluate.clicked.connect(self._evaluate)

    def _refresh(self) -> None:
        self.indexes.refresh()
        self.status.set_busy(self.jobs.busy)
        self._show_selected()

    def _show_selected(self) -> None:
        label = find(self.indexes.key)
        self.details.show_index(label)
        self.delete.setEnabled(label is not None)

    def _tell(self, succeeded: bool, message: str) -> None:
        self.status.tell(message if succeeded else safe_text.sentence(message))
        if not succeeded and self.isHidden() and (self.parentWidget() or self).isVisible():
            self.show()  # it may have been closed while it worked

    def _create(self, name: str) -> str | None:
        label = self.jobs.create(name, AUTOMATIC)
        if label:
            self.indexes.select(label.key)
        return label.key if label else None

    def _new(self) -> None:
        if self._create("My writing"):
            self.details.name.setFocus()
            self.details.name.selectAll()

    def _switch(self, key: str, on: bool) -> None:
        if key != ENGLISH_KEY:
            self.jobs.relabel(key, on=on)
            return
        self.jobs.switch_english(on or index_registry.active_indexes() == [ENGLISH_INDEX])
        if not on and ENGLISH_INDEX in index_registry.active_indexes():
            self.status.tell("English stays on while no collection is.")

    def _delete(self) -> None:
        label = find(self.indexes.key)
        if label and safe_text.ask(
            self, f"Delete the collection “{label.name}”? Your files stay.", "Delete"
        ):
            self.jobs.delete(label)
            self.status.tell(f"Deleted “{label.name}”.")
            self.indexes.setFocus()

    def _rename(self, name: str) -> None:
        if name.strip():
            self.jobs.relabel(self.indexes.key, name=name.strip())

    def _choose_language(self) -> None:
        if self.details.files.topLevelItemCount() or self.jobs.busy:
            self._show_selected()  # it takes a rebuild, which each arrow key must not start
        else:
            self.jobs.relabel(self.indexes.key, language=self.details.language.currentData())

    def _remove(self) -> None:
        self.jobs.remove(self.indexes.key, self.details.selected_files())

    def _read_as(self) -> None:
        if encoding := encoding_choosing.encoding(self, "Read as"):
            files = self.details.selected_files()
            self.jobs.add(self.indexes.key, files, is_new=False, encoding=encoding)

    def _rebuild(self) -> None:
        self.jobs.rebuild(self.indexes.key, self.details.language.currentData())

    def _report(self) -> None:
        if page := file_choosing.report_page(self):
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(page))
            self.jobs.run(self.indexes.key, partial(tasks.report, page), show)

    def _evaluate(self) -> None:
        if self.details.files.topLevelItemCount():
            self.jobs.run(self.indexes.key, tasks.evaluate_on_own_files)
        elif paths := file_choosing.files(self, "Choose text to try it on"):
            self.jobs.run(self.indexes.key, partial(tasks.evaluate_on, paths))


def _title(path: Path) -> str:
    name = path.name if path.is_dir() else path.name.lstrip(".").partition(".")[0]
    return (name or "My writing").encode(errors="replace").decode()
