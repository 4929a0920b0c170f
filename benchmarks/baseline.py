"""The least that a Flask-SQLAlchemy endpoint can do, on Codebreaker's server and database settings."""

from flask import Flask, request
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from webapp.cli import serving
from webapp.settings import Settings
from webapp.storage import database, engines
from webapp.storage.database import db, writing


class Base(DeclarativeBase):
    pass


class Note(Base):
    __tablename__ = "notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


app = Flask(__name__)


@app.post("/")
def read_insert_commit():
    with writing():
        first = db.session.get_one(Note, 1)
        db.session.add(Note(text=request.form["text"]))
    return first.text


if __name__ == "__main__":
    settings = Settings.load()
    settings.make_data_dir()
    database.connect(app, engines.read_url(settings.database_url))
    with app.app_context():
        Base.metadata.create_all(db.engine)
        with writing():
            db.session.add(Note(text="ok"))
    with serving.listen("127.0.0.1", 0) as listener:
        run = serving.prepare_server(app, listener)
        serving.announce(listener)
        run()
