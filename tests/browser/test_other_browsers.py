"""A solo game and a match in Firefox, and in WebKit, which iPhones run.

Playwright drives only its own builds of them, so these go through WebDriver. .ci/run installs both.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.visitor import dealing

DOUBLE_TAP_SECONDS = 0.5  # A click that comes sooner may be ignored, as half of a double tap.
TAKES_TAPS = "return document.documentElement.getAnimations().length === 0"


def program(name):
    return shutil.which(name) or pytest.skip(f"Needs {name}.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # It has no need to call home.
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver_path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=env)) as driver:
            yield driver


@contextmanager
def virtual_screen():
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Person:
    def __init__(self, driver):
        self.driver = driver
        passing = (NoSuchElementException, StaleElementReferenceException)
        self.wait = WebDriverWait(driver, 60, poll_frequency=0.05, ignored_exceptions=passing)

    def open(self, address):
        self.driver.get(address)

    def text(self):
        return " ".join(self.driver.execute_script("return document.body?.textContent ?? ''").split())

    def sees(self, text):
        self.wait.until(lambda _: text in self.text(), f"Never shown: {text}")

    def find(self, path):
        return self.wait.until(lambda driver: driver.find_element(By.XPATH, path), f"Not found: {path}")

    def press(self, name):
        named = f"normalize-space() = '{name}' or @aria-label = '{name}'"
        button = self.find(f"//main//button[{named}][not(@disabled or @aria-disabled = 'true')]")
        self.wait.until(lambda driver: driver.execute_script(TAKES_TAPS), "The page takes no taps")
        button.click()

    def tap(self, code, then):
        for name in (*code, then):
            self.press(name)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def pause(self):
        ActionChains(self.driver).pause(DOUBLE_TAP_SECONDS).perform()

    @contextmanager
    def on_one_page(self):
        """Only a page whose scripts work gets by without a reload."""
        self.driver.execute_script(
            "window.faults = []; addEventListener('error', (event) => faults.push(event.message))"
        )
        yield
        assert self.driver.execute_script("return window.faults") == []


@pytest.fixture(params=[firefox, webkit])
def person(request, site):
    with request.param() as driver:
        driver.set_window_size(500, 800)
        yield Person(driver)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver does so itself.
def test_a_solo_game_and_a_match(person, site):
    person.open(f"{site}/")
    with dealing("3632"), person.on_one_page():
        person.tap("1122", "Guess")
        person.sees("Guess 1: 1 1 2 2: 1 black, 0 white")
        person.type("1345", Keys.BACKSPACE, "4", Keys.ENTER)
        person.sees("Guess 2: 1 3 4 4: 0 black, 1 white")
        person.tap("3632", "Guess")
        person.sees("The code was 3 6 3 2")

    person.open(f"{site}/hotseat")
    person.press("Start")
    for secret, guesses in (("1234", ["5566", "1234"]), ("6611", ["6611"])):
        person.sees("Hide the code")
        person.pause()
        person.tap(secret, "Hide the code")
        person.sees("Ready")
        person.pause()
        person.press("Ready")
        for number, guess in enumerate(guesses, start=1):
            person.pause()
            person.tap(guess, "Guess")
            person.sees(f"Guess {number}: {' '.join(guess)}: ")
        person.sees(f"The code was {' '.join(secret)}")
        if secret == "1234":
            person.pause()
            person.press("Next round")
    person.sees("Rematch")
