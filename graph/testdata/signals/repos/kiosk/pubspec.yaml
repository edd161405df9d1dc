name: kiosk
