class Badge {
  String initial(List<String> names) {
    return names.first[0];
  }
}
