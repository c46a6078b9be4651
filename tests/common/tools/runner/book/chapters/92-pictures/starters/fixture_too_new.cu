namespace exercise {}
