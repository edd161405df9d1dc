module example.com/depot/svc

go 1.22
