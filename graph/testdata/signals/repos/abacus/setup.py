from setuptools import setup

setup(name="abacus", package_dir={"abacus": "."})
